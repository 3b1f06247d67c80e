# The rules follow this text, and call apply().

function apply(tool, effects,    list, size, i) {
	size = split(effects, list, ",")
	for (i = 1; i <= size; i++) {
		effect = list[i]
		if (effect ~ /fail|hint/) blame(effect)
		else if (effect != "follow") tally(tool)
		else if (tool == last_tool) blame("fail")
	}
}

# Until a runner ends, a failure may be text that its tests print.
function blame(how) {
	if (depth && !held[how]) held[how] = line
	if (!depth && !blamed[how]) blamed[how] = line
}

function tally(tool) {
	last_tool = tool
	if (!depth) runner = tool
	if (tool == runner && effect == "open") depth++
	if (tool == runner && effect == "close" && depth && !--depth) split("", held)
	if (effect == "ran" || (effect == "done" && !skipping)) ran = 1
	if (effect ~ /none|skip/) nothing = line
	if (effect ~ /skip|done/) skipping = (effect == "skip")
	if (effect ~ /total|less/) count()
}

function count(    part, numbers, amount) {
	split(" " line, numbers, /[^0-9]+/)
	amount = split(effect, part, ":") > 1 ? numbers[part[2] + 1] + 0 : 1
	if (effect ~ /total/) {
		if (unskipped) ran = 1
		unskipped = amount
	} else if (unskipped) unskipped -= amount
	else return
	if (!unskipped) nothing = line
}

# Quotes the printable UTF-8 in the first 200 bytes.
function answer(word, text,    more, character, kept) {
	more = "[\200-\277]"
	character = "[ -~]|([\302-\337]|\340[\240-\277]|\355[\200-\237]|([\341-\354\356\357]|" \
		"\360[\220-\277]|\364[\200-\217]|[\361-\363]" more ")" more ")" more
	sub(/^ +/, "", text)
	for (text = substr(text, 1, 200); match(text, character); text = substr(text, RSTART + RLENGTH))
		kept = kept substr(text, RSTART, RLENGTH)
	gsub(/^ +| +$/, "", kept)
	print word "\n" kept
}

END {
	if (ends != 3) exit 2
	if (ran || unskipped) blamed["hint"] = nothing = ""
	failure = blamed[blamed["fail"] ? "fail" : "hint"]
	if (failure) answer("failure_in_output", failure)
	else answer(nothing ? "nothing_ran" : "none", nothing "")
}

# The end of a stream. A runner that never ended vouches for nothing.
$0 == "\r" {
	for (effect in held) if (!blamed[effect]) blamed[effect] = held[effect]
	split("", held)
	depth = last_tool = 0
	ends++
	next
}

{
	line = cut ? line substr($0, 2) : $0
	cut = sub(/\t$/, "", line)
	if (length(line) > 4096) line = substr(line, 1, 4096) "\001"
	if (cut) next
	gsub(/\033(\[[0-?]*[@-~]|\][^\007\033]*\007?|[()]?[0-~])\017?/, "", line)
}
