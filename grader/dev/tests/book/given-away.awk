# awk -f given-away.awk STARTER SOLUTION LISTINGS...
# Names each file of listings that holds two thirds of the lines that the solution adds to the starter.
# Spaces and comments do not count, and neither do lines too short to hold an idea, or the checks after every launch.
{
    sub(/\/\/.*/, "")
    gsub(/[ \t\r]/, "")
}
length($0) < 12 || /^CHECK\(cuda[A-Za-z]*\(\)\);$/ { next }
FILENAME == ARGV[1] { given[$0]; next }
FILENAME == ARGV[2] {
    if (!($0 in given) && !($0 in added)) added[$0] = ++total
    next
}
$0 in added && !seen[FILENAME, $0]++ { shown[FILENAME]++ }
END {
    for (file in shown)
        if (3 * shown[file] >= 2 * total) printf "%s gives away %s: %d of %d lines\n", file, ARGV[2], shown[file], total
}
