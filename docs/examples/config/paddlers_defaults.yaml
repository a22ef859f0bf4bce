# The settings that PaddleRS's training script assumes where a config is silent.
# Give this file as the first layer: mutatis config paddlers_defaults.yaml my_run.yaml
seed: null

datasets: {}
transforms: {}
download_on: false
download_url: ''
download_path: ./

model: {}
losses: {}
optimizer: {}
train: {}

num_epochs: 100
train_batch_size: 8
learning_rate: 0.01
early_stop: false
early_stop_patience: 5
resume_checkpoint: null

save_dir: ../exp/
save_interval_epochs: 1
log_interval_steps: 1
use_vdl: false
