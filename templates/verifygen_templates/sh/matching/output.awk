# output_present and output_absent: over all that a command printed, and again without colour if it has any.

BEGIN {
	count = split(rows_of[1, "output_present"] rows_of[1, "output_absent"], assertions, " ")
	streams = shell_word(job ".out") " " shell_word(job ".err")
	read_large(streams)
	if (strips_colour = escapes) read_large(streams)
	for (n = 1; n <= count; n++) {
		if ((n in seen) == (wanted = row_key[assertions[n]] == "output_present")) continue
		pattern = quoted(cell[assertions[n], 1])
		pattern = wanted ? "Pattern " pattern " not" : "Forbidden pattern " pattern
		note(job ".result", "problem", pattern " found in the output")
		failed = 1
	}
	end_notes(job ".result")
	exit failed ? 11 : 10
}

function on_text(path,    n) {
	for (n = 1; n <= count; n++) if (!(n in seen) && search(assertions[n], 0, 0, text_size)) seen[n] = 1
}
