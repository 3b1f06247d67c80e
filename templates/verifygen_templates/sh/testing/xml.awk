# Reads an XML file tag by tag, and calls open_element(name, tag), with xml_depth set, and take_node_total(comment).
# Writes TASK.utf8 for a file in UTF-16. It accepts control characters, since real runners write them.

BEGIN {
	XML_SPACE = "[ \t\r\n]"
	XML_NAME = "[^ \t\r\n<>/=\"']+"
	XML_ATTRIBUTE = XML_SPACE "+" XML_NAME XML_SPACE "*=" XML_SPACE "*(\"[^\"]*\"|'[^']*')"
	XML_TAG = "^/?" XML_NAME "(" XML_ATTRIBUTE ")*" XML_SPACE "*/?>"
	split("lt < gt > amp & quot \" apos '", XML_ENTITY_LIST, " ")
	# Not every awk gives a pipe's status, so a file that was read whole is followed by this, which no file holds.
	XML_END = "end" SCRATCH_SUFFIX
}

# Returns "", or the sentence that says what is wrong with the file.
function read_xml(path,    trouble) {
	trouble = read_xml_bytes("./" path)
	if (trouble != "utf-16") return trouble
	copy_as_utf8(path, job ".utf8")
	return read_xml_bytes(job ".utf8")
}

function copy_as_utf8(path, copy,    piece) {
	printf("") > copy
	start_transcoding(path, "utf-16")
	for (piece = next_transcoded(); piece != ""; piece = next_transcoded()) printf("%s", piece) > copy
	close(copy)
}

# Each record is a tag, and the text that follows it. Some awks cannot hold NUL.
function read_xml_bytes(file,    command, record, trouble) {
	command = "exec 2>/dev/null; tr '\\000' '\\377' <" shell_word(file) " && printf '<%s' " XML_END
	xml_depth = xml_has_element = 0
	xml_awaited = trouble = ""
	RS = "<"
	# Before the first tag there may be nothing, which BWK awk does not count as a record. So something is put there.
	command = "printf .; " command
	if ((command | getline record) > 0 && record ~ /^[.]/) trouble = is_utf16_start(record) ? "utf-16" : ""
	while (trouble == "" && (command | getline record) > 0 && record != XML_END) trouble = read_xml_record(record)
	close(command)
	RS = "\n"
	if (trouble != "") return trouble
	if (record != XML_END) return SAY_RESULTS_UNREADABLE
	return xml_depth > 0 || xml_awaited != "" || !xml_has_element ? SAY_RESULTS_CUT_SHORT : ""
}

function is_utf16_start(record) { return starts_with(record, ".\377\376") || starts_with(record, ".\376\377") }

function read_xml_record(record) {
	if (xml_awaited != "") return pass_over(record, xml_awaited)
	if (record !~ /^[!?]/) return read_tag(record)
	if (record ~ /^!-- (pass|fail|cancelled) [0-9]+ -->/) take_node_total(record)
	if (record ~ /^!--/) return pass_over(substr(record, 4), "-->")
	if (record ~ /^!\[CDATA\[/) return pass_over(substr(record, 9), "]]>")
	if (record ~ /^[?]/) return pass_over(substr(record, 2), "?>")
	return record ~ /^!ENTITY/ ? SAY_RESULTS_DECLARE_ENTITIES : ""
}

# A comment, CDATA or an instruction goes on until its ending.
function pass_over(text, ending) {
	xml_awaited = index(text, ending) ? "" : ending
	return ""
}

function read_tag(record,    tag, is_end_tag, element) {
	if (!match(record, XML_TAG)) return SAY_RESULTS_CUT_SHORT
	tag = substr(record, 1, RLENGTH)
	is_end_tag = sub(/^\//, "", tag)
	element = substr(tag, 1, match(tag, /[ \t\r\n\/>]/) - 1)
	xml_has_element = 1
	if (!is_end_tag) {
		xml_open[++xml_depth] = element
		open_element(element, tag)
		if (tag !~ /\/>$/) return ""
	}
	if (xml_depth == 0 || xml_open[xml_depth] != element) return SAY_RESULTS_CUT_SHORT
	xml_depth--
	return ""
}

# Fills `attributes` with the values in a well-formed tag, as they are written.
function read_attributes(tag, attributes,    key, quote, size) {
	split("", attributes)
	while (match(tag, /[^ \t\r\n=]+[ \t\r\n]*=[ \t\r\n]*["']/)) {
		key = substr(tag, RSTART, RLENGTH)
		quote = substr(key, RLENGTH)
		tag = substr(tag, RSTART + RLENGTH)
		size = index(tag, quote) - 1
		attributes[substr(key, 1, match(key, /[ \t\r\n=]/) - 1)] = substr(tag, 1, size)
		tag = substr(tag, size + 2)
	}
}

# As valid UTF-8, on one line.
function attribute_text(written,    text, reference) {
	if (written !~ /[^!-%'-~]/) return written
	while (match(written, /&(lt|gt|amp|quot|apos|#[0-9]+|#x[0-9A-Fa-f]+);/)) {
		text = text substr(written, 1, RSTART - 1)
		reference = substr(written, RSTART + 1, RLENGTH - 2)
		written = substr(written, RSTART + RLENGTH)
		text = text referenced(reference)
	}
	text = shown(text written)
	gsub(/[\001-\037\177]+/, " ", text)
	sub(/^ +/, "", text)
	sub(/ +$/, "", text)
	return text
}

function referenced(reference,    n, base, digits, code, is_character) {
	for (n = 1; n in XML_ENTITY_LIST; n += 2)
		if (reference == XML_ENTITY_LIST[n]) return XML_ENTITY_LIST[n + 1]
	base = reference ~ /^#x/ ? 16 : 10
	sub(/^#x?0*/, "", reference)
	digits = toupper(substr(reference, 1, 8)) # which is enough to be out of range
	for (n = 1; n <= length(digits); n++) code = code * base + hex_digit(substr(digits, n, 1))
	is_character = (code > 0 && code < 55296) || (code > 57343 && code <= 1114111) # not D800 to DFFF, up to 10FFFF
	return is_character ? utf8_of(code) : REPLACEMENT
}
