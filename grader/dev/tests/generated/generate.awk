# awk -v seed=N -v count=N -f generate.awk idioms.txt: prints functions for compare.cu, one to a line.
# Each is a chain of up to three idioms, in which one's result is the next one's operand. The last links take the idioms in turn.
BEGIN {
    kinds["word"] = "i32 u32 i64 u64"
    kinds["short"] = "i8 u8 i16 u16 " kinds["word"]
    kinds["int"] = kinds["short"] " " kinds["word"] " i128 u128"
    kinds["real"] = "float double"
    kinds["small"] = kinds["short"] " float double"
    kinds["any"] = kinds["short"] " i128 u128 float double float double"
    state = seed * 7919 % 2147483646 + 1
}

/^[a-z]/ {
    copies = $2 ~ /^(TREE|FLOW)$/ ? $3 : 1
    for (copy = 0; copy < copies; copy++) {
        types[++idiom_count] = $1 in kinds ? kinds[$1] : $1
        idioms[idiom_count] = copies > 1 ? $2 : substr($0, length($1) + 2)
    }
}

# Not rand(), which differs between awks.
function below(limit) {
    state = state * 48271 % 2147483647
    return int(state / 2147483647 * limit)
}

function one_of(list, words) { return words[1 + below(split(list, words, " "))] }
function width(type) { return type == "float" ? 32 : type == "double" ? 64 : substr(type, 2) + 0 }

# Never 0 or -1.
function constant(type, kind) {
    if (type ~ /^[fd]/) return "(T)" one_of("1 2 0.5 -3 10 0.1 255 -0.75 1e-30 1e30 16777216 4294967296")
    kind = below(4)
    if (kind == 0) return "(T)" one_of("1 2 3 5 7 10 24 63 100 127 -2 -3 -7 -128")
    if (kind == 1) return "(T)((U)1 << " below(width(type)) ")"
    if (kind == 2) return "(T)ones<U>(" 1 + below(width(type) - 1) ")"
    return sprintf("(T)0x%04x%04x%04x%02x%02xull", below(65536), below(65536), below(65536), below(256), 1 + below(254))
}

function operand(type, kind) {
    kind = below(10)
    if (kind == 0) return constant(type)
    if (kind == 1) return "to<T>(in.of<" one_of(kinds["any"]) ">()[" below(4) "])"
    return "in.of<T>()[" below(4) "]"
}

function wrapping(type) { return "(u" (width(type) < 32 ? 32 : width(type)) ")" }

# A random expression of an integer type, over the variables that are listed.
function tree(type, depth, variables, kind, left, right) {
    if (depth == 0) return "(" type ")" one_of(variables)
    kind = below(13)
    left = tree(kind < 2 ? one_of(kinds["short"] " " type) : type, depth - 1, variables)
    if (kind < 2) return "(" type ")" left
    if (kind < 4) return "(" type ")(" left " >> " below(width(type)) ")"
    if (kind < 5) return "(" type ")(" wrapping(type) left " << " below(width(type)) ")"
    if (kind < 8) {
        right = "ones<u128>(" 1 + below(width(type) - 1) ")"
        if (kind == 6) right = "(" right " << " below(width(type)) ")"
        return "(" type ")(" left " & (" type ")" (kind == 7 ? "~" : "") right ")"
    }
    if (kind < 9) return "(" type ")(" left " " one_of("/ %") " " one_of("2 3 7 8 10 32 100") ")"
    right = below(4) ? tree(type, below(depth), variables) : "(" type ")" one_of("0 1 -1 31 127 -128 255 32767 65535")
    if (kind < 12) return "(" type ")(" wrapping(type) left " " one_of("+ - * & | ^") " " right ")"
    return "(" left " " one_of("< <= > >= == !=") " " right " ? " (below(2) ? left : tree(type, 0, variables)) " : " right ")"
}

# Random statements over a, b and c, on which the threads of a warp part and meet again.
function flow(type, depth, in_loop, kind, test, inner, counter) {
    kind = depth ? 2 + below(7) : below(2 + in_loop)
    if (kind == 0) return one_of("a b c") " = " tree(type, 1, "a b c m s") ";"
    if (kind == 1) return one_of("exchange(a,b); exchange(b,c); a^=b; c=(P)c*3+a; b=(P)b+1;")
    test = "(" one_of("a b c s t") " >> " below(3) " & 1)"
    if (kind == 2 && !depth) return "if " test " " one_of("break; continue; break; continue; return(bits(c));")
    inner = flow(type, depth - 1, in_loop || kind > 6)
    inner = inner " " flow(type, below(depth), in_loop || kind > 6)
    if (kind < 4) return inner
    if (kind < 5) return "if " test " { " inner " }"
    if (kind < 7) return "if " test " { " inner " } else { " flow(type, depth - 1, in_loop) " }"
    counter = "i" depth
    if (kind < 8) return "for (u32 " counter " = " one_of("a b s t") " & 3; " counter "--;) { " inner " }"
    return "{ int " counter " = 0; do { " inner " } while (++" counter " < 4 && " test "); }"
}

function spelled_out(text, type) {
    if (text == "TREE") return "r = " tree(type, 2 + below(3), "a b c") ";"
    if (text == "FLOW") return flow(type, 2 + below(3), 0) " r = (P)a * 5 + (P)b * 3 + c;"
    return text
}

# Returns statements that leave the idiom's result in the variable `v` followed by `number`.
function link(idiom, number, type, operands, i, k, n) {
    type = one_of(types[idiom])
    if (number > 1 && below(2) && index(" " types[idiom] " ", " " last_type " ")) type = last_type
    last_type = type
    for (i = 0; i < 3; i++) operands[i] = operand(type)
    if (number > 1) operands[below(4) ? 0 : 1] = "to<T>(v" number - 1 ")"
    k = below(width(type))
    n = 1 + below(width(type) - 1)
    return type " v" number "; { USING(" type ", " k ", " n "); const T m = " constant(type) "; T a = " operands[0] ", b = " \
        operands[1] ", c = " operands[2] ", r; " spelled_out(idioms[idiom], type) " v" number " = r; } "
}

END {
    for (f = 0; f < (count ? count : idiom_count); f++) {
        links = f < idiom_count ? 1 + (below(4) == 0) : one_of("1 2 2 3")
        text = ""
        for (i = 1; i <= links; i++) text = text link(i < links ? 1 + below(idiom_count) : 1 + f % idiom_count, i)
        print "FUNCTION(" f ") { " text "return bits(v" links "); }"
        calls = calls " CALL(" f ")"
    }
    print "#define EACH_FUNCTION" calls
    print "enum { FUNCTIONS = " f " };"
}
