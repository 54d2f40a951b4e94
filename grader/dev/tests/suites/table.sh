#!/usr/bin/env bash
# make transpose: the forms that a table comes in, the ways that it can be wrong, and kernels that are.
source grader/dev/tests/lib.sh

transpose() { "$warpbook-transpose" --backend virtual --from solutions "$@"; }

# turns INPUT OUTPUT [OPTION]...: both with backslash escapes. The input is named .xls, and the output $out.
turns() {
    printf '%b' "$1" >"$scratch/in.xls"
    exits 0 transpose "${@:3}" "$scratch/in.xls" "$scratch/${out:-out.txt}"
    same "$(cat "$scratch/${out:-out.txt}"; echo end)" "$(printf '%bend' "$2")"
}

# refuses INPUT MESSAGE: and what was at the destination is still there.
refuses() {
    printf '%b' "$1" >"$scratch/in.xls"
    echo kept >"$scratch/out.txt"
    exits 2 transpose "$scratch/in.xls" "$scratch/out.txt"
    says "$2"
    same "$(cat "$scratch/out.txt")" kept
}

check "table: tabs" turns '1\t2\t3\n4\t5\t6\n' '1\t4\n2\t5\n3\t6\n'
check "table: commas, with padding and quotes" turns '1,\t"2", 3\n" 4 ",5,6' '1,4\n2,5\n3,6\n'
check "table: semicolons" turns '1;2.5\n3;4\n' '1;3\n2.5;4\n'
check "table: aligned with blanks of both kinds" turns '  1   2\t3 \n\t4 5     6\n' '1 4\n2 5\n3 6\n'
check "table: blanks that look like thousands" turns '1 200\n3 400\n' '1 3\n200 400\n'
check "table: a byte-order mark, CRLF, blank rows and trailing separators" \
    turns '\xef\xbb\xbf"1",2,,\r\n\r\n,,,\r\n3,4,\r\n \r\n' '1,3\n2,4\n'
check "table: trailing tabs, and CR alone" turns '1\t2\t\r3\t4\t\r' '1\t3\n2\t4\n'
check "table: UTF-16" turns '\xff\xfe1\x00\t\x002\x00\r\x00\n\x00' '1\n2\n'
check "table: Excel's sep= line" turns 'sep=;\n1,5\n2,5\n' '1,5;2,5\n'
check "table: empty columns at the left" turns ',1,2\n,3,4\n' '1,3\n2,4\n'
check "table: one column" turns '1\n2\n' '1\t2\n'
check "table: decimal commas" turns '1,5;2,125\n3;-0,25\n' '1,5;3\n2,125;-0,25\n'
check "table: decimal commas in one column stay one column" turns '1,5\t2\n' '"1,5"\n2\n'
check "table: thousands beside a decimal point" turns '"1,234,567.5",\xe2\x88\x922\n' '1234567.5\n-2\n'
check "table: thousands beside a decimal comma" turns '1.234,5;6\xc2\xa0000\n1;2\n' '1234,5;1\n6000;2\n'
check "table: DECIMAL settles a doubt" turns '1,234\n2,500\n' '1,234\t2,5\n' --decimal comma
check "table: SKIP leaves out a title and headings" turns 'Rain; mm\na,b\n1,2\n' '1\n2\n' --skip 2
out=out.csv check "table: a .csv gets commas" turns '1\t2\n3\t4\n' '1,3\n2,4\n'
out=out.TSV check "table: a .tsv gets tabs" turns '1,2\n3,4\n' '1\t3\n2\t4\n'

same_floats() {
    turns '0.100000001 3.40282347e38 1.17549435E-38 -0 16777216 1.00000012 +7. -inf nan\n' \
        '0.1\n3.4028235e+38\n1.1754944e-38\n-0\n16777216\n1.0000001\n7\n-inf\nnan\n'
    lacks rounded
    turns '1,16777217\n' '1\n16777216\n'
    says '16777217, at line 1, column 2, is the first value that had to be rounded'
    turns '1e-60\n' '0\n'
    says rounded
}
check "table: values come back as the same floats, and rounding is told" same_floats

check "table: a short row" refuses '1,2,3\r\n\r\n4,5\r\n' 'line 3, column 3: this row has 2 values, but line 1 has 3'
check "table: a long row" refuses '1 2\n3 4 5\n' 'line 2, column 3: this row has 3 values'
check "table: an empty cell" refuses '1\t\t3\n4\t\t6\n' 'line 1, column 2: this cell is empty'
check "table: an empty first cell" refuses ',2\n3,4\n' 'line 1, column 1: this cell is empty'
check "table: a word" refuses '1;2\n3;n/a\n' 'line 2, column 2: "n/a" is not a number'
check "table: a number with a tail" refuses '1,2\n3,4kg\n' 'line 2, column 2: "4kg" is not a number'
check "table: hexadecimal" refuses '0x10\n' '"0x10" is not a number'
check "table: headings" refuses '\nx,y\n1,2\n' 'add SKIP=2'
check "table: too large" refuses '1,1e39\n' 'line 1, column 2: "1e39" is too large for a float'
check "table: an open quote" refuses '1,2\n3,"4\n5,6\n' 'line 2, column 2: a quotation mark'
check "table: a comma that may part thousands" refuses '1,234\t5\n' 'add DECIMAL=comma'
check "table: both decimal marks" refuses '1,5;1.234\n' '"1.234" at line 1, column 2 has a point'
check "table: blanks between thousands" refuses '1 234\t5\n' 'line 1, column 1: "1 234" is not a number'
check "table: nothing" refuses '' 'holds no numbers'
check "table: a binary workbook" refuses '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00' 'is a binary Excel workbook'
check "table: a zipped workbook" refuses 'PK\x03\x04\x14\x00' 'is a binary workbook'
check "table: a web page" refuses '\n<html><table>' 'is a web page'
check "table: other binary files" refuses '1,2\x003' 'is a binary file'

escapes_stay_text() {
    refuses '1,\x1b[2J\n' 'is not a number'
    lacks $'\e'
}
check "table: a cell cannot steer the terminal" escapes_stay_text

past_the_limit() {
    seq 2000001 >"$scratch/long"
    exits 2 transpose "$scratch/long" "$scratch/never"
    says 'line 2000001, column 1: a table may have at most 2000000 rows'
}
check "table: too many rows" past_the_limit

long_line() {
    seq -s, 100000 >"$scratch/row"
    exits 0 transpose "$scratch/row" "$scratch/column"
    seq 100000 | cmp - "$scratch/column"
}
check "table: a line of half a megabyte" long_line

destinations() {
    echo 1,2 >"$scratch/table"
    ln -s table "$scratch/link"
    exits 2 transpose "$scratch/table" "$scratch/link"
    says 'is the table that is being read'
    exits 2 transpose "$scratch/table" "$scratch"
    says 'not an ordinary file'
    exits 2 transpose "$scratch/table" "$scratch/new.xlsx"
    says 'End it in .csv or .tsv'
    echo work >"$scratch/answer.cu"
    exits 2 transpose "$scratch/table" "$scratch/answer.cu"
    same "$(cat "$scratch/answer.cu" "$scratch/table")" $'work\n1,2'
}
check "table: destinations that would lose something are refused" destinations

digits_there_and_back() {
    local turned="$scratch/it's \$x turned.csv"
    exits 0 make transpose IN=data/digits.csv "OUT=$turned" FROM=solutions BACKEND=virtual
    says '65 x 1797'
    same "$(tail -n 1 "$turned")" "$(cut -d, -f65 data/digits.csv | paste -sd,)"
    exits 0 transpose --exercise padded-tile "$turned" "$scratch/back.csv"
    cmp data/digits.csv "$scratch/back.csv"
}
check "table: make transpose turns the digits, and another step turns them back" digits_there_and_back

# kernel_fails EXERCISE MESSAGE: with its untouched starter.
kernel_fails() {
    mkdir -p "$scratch/answers"
    cp "lessons/04-tiled-transpose/$1/.original" "$scratch/answers/$1.cu"
    printf '1,2,3\n4,5,6\n' >"$scratch/small"
    exits 1 transpose --from "$scratch/answers" --exercise "$1" "$scratch/small" "$scratch/never"
    says "$2"
    says 'Nothing was written'
    [ ! -e "$scratch/never" ]
}
check "table: an unfinished kernel writes nothing" \
    kernel_fails tuned-transpose 'should be 1, and it was never written'
check "table: a kernel's mistake is named" kernel_fails naive-transpose out-of-bounds

falls_back_on_the_padded_tile() {
    mkdir -p "$scratch/fresh"
    for name in padded-tile tuned-transpose; do cp "lessons/04-tiled-transpose/$name/.original" "$scratch/fresh/$name.cu"; done
    printf '1,2,3\n4,5,6\n' >"$scratch/small"
    exits 0 transpose --from "$scratch/fresh" "$scratch/small" "$scratch/small.csv"
    says padded-tile.cu
    same "$(cat "$scratch/small.csv")" $'1,4\n2,5\n3,6'
}
check "table: the padded tile stands in for an untouched tuned step" falls_back_on_the_padded_tile
