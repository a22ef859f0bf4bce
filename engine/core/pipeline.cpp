#include "engine/core/pipeline.h"

#include <atomic>
#include <exception>
#include <stdexcept>

#include <tbb/flow_graph.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

namespace mutatis {
namespace {

/// Enough batches in flight that one slow batch does not idle the other threads.
constexpr std::size_t batches_per_thread = 4;
/// The source fills a batch before the limiter admits it.
constexpr std::size_t waiting_batches = 2;

/// An exception that escapes a node makes TBB drop earlier messages too, so it travels as data.
struct Message {
  std::size_t sequence = 0;
  std::exception_ptr error;
};

template <class Stage>
std::exception_ptr attempt(Stats* stats, std::string_view name, const Stage& stage) {
  try {
    const Stats::Timer timer(stats, name);
    stage();
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

}  // namespace

Pipeline::Pipeline(unsigned threads, Stats* stats)
    : threads_(threads != 0 ? threads : tbb::this_task_arena::max_concurrency()), stats_(stats) {}

std::size_t Pipeline::slot_count() const { return threads_ * batches_per_thread + waiting_batches; }

void Pipeline::run_slots(const std::function<bool(std::size_t)>& source,
                         const std::function<void(std::size_t, unsigned)>& work,
                         const std::function<void(std::size_t)>& sink) const {
  namespace flow = tbb::flow;
  const std::size_t slots = slot_count();
  std::size_t made = 0;
  std::size_t sunk = 0;
  bool exhausted = false;
  std::atomic<bool> failed = false;
  std::exception_ptr first_error;

  const auto produce = [&](tbb::flow_control& control) {
    Message message{made};
    if (!exhausted && !failed) {
      message.error = attempt(stats_, "source (serial)", [&] { exhausted = !source(made % slots); });
    }
    if (message.error) exhausted = true;
    if (!message.error && (exhausted || failed)) {
      control.stop();
    } else {
      ++made;
    }
    return message;
  };
  const auto process = [&](Message message) {
    if (message.error || failed) return message;
    const auto thread = static_cast<unsigned>(tbb::this_task_arena::current_thread_index());
    message.error = attempt(stats_, "work (all threads)", [&] { work(message.sequence % slots, thread); });
    return message;
  };
  const auto consume = [&](const Message& message) {
    if (!first_error) {
      first_error = message.error ? message.error
                                  : attempt(stats_, "sink (serial)", [&] { sink(message.sequence % slots); });
      if (first_error) failed = true;
    }
    ++sunk;
    return flow::continue_msg();
  };

  // More threads than cores takes both of these.
  const tbb::global_control parallelism(tbb::global_control::max_allowed_parallelism, threads_);
  tbb::task_arena(static_cast<int>(threads_)).execute([&] {
    flow::graph graph;
    flow::input_node<Message> source_node(graph, produce);
    flow::limiter_node<Message> limiter(graph, slots - waiting_batches);
    flow::function_node<Message, Message> work_node(graph, flow::unlimited, process);
    flow::sequencer_node<Message> sequencer(graph, [](const Message& message) { return message.sequence; });
    flow::function_node<Message, flow::continue_msg> sink_node(graph, flow::serial, consume);
    flow::make_edge(source_node, limiter);
    flow::make_edge(limiter, work_node);
    flow::make_edge(work_node, sequencer);
    flow::make_edge(sequencer, sink_node);
    flow::make_edge(sink_node, limiter.decrementer());
    source_node.activate();
    graph.wait_for_all();
  });
  if (first_error) std::rethrow_exception(first_error);
  // A stalled graph returns from wait_for_all as if it had finished.
  if (!exhausted || sunk != made) throw std::logic_error("the pipeline lost a batch");
}

}  // namespace mutatis
