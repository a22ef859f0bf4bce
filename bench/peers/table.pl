# Replace whole words in place, through a hash. usage: perl table.pl TABLE FILE...
open my $table, '<', shift or die $!;
my %new = map { chomp; split /\t/ } <$table>;
($^I, $/) = ('', undef);
while (<>) { s{\w+}{$new{$&} // $&}ge; print }
