# Work for suite `programs`: hashes of arrays of short strings, built and thrown away.
use strict;
use warnings;

my $total = 0;
for my $pass (1 .. 3) {
    my (%lines_of, %words_of);
    for my $line (1 .. 8000) {
        my $text = join ' ', map { 'w' . ($line * $_ * 7919 + $pass) % 20011 } 1 .. 5;
        push @{ $lines_of{$_} }, "line $line" for split ' ', $text;
    }
    while (my ($word, $lines) = each %lines_of) {
        $words_of{$_}{$word} = 1 for @$lines;
    }
    $total += keys %$_ for values %words_of;
}
print "$total\n";
