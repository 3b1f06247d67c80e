# Decides output_present and output_absent. Reads JOB.out and then JOB.err as one text, and once more without colour
# codes if it has any. Writes JOB.result, with a problem for each assertion that does not hold.

BEGIN { judge_output() }

function judge_output(    streams, n, row, sentence, has_failed) {
	assertion_rows = rows_of[THIS_CHECK, "output_present"] rows_of[THIS_CHECK, "output_absent"]
	assertion_count = split(assertion_rows, assertion_row, " ")
	streams = shell_word(job ".out") " " shell_word(job ".err")
	search_streams(streams)
	if (has_met_escape) {
		strips_colour = 1
		search_streams(streams)
	}
	for (n = 1; n <= assertion_count; n++) {
		row = assertion_row[n]
		if (assertion_holds(row)) continue
		sentence = row in is_in_output ? SAY_FORBIDDEN_IN_OUTPUT : SAY_NOT_IN_OUTPUT
		note(job ".result", "problem", fill(sentence, cell[row, 1]))
		has_failed = 1
	}
	end_notes(job ".result")
	exit has_failed ? FAILED : PASSED
}

function search_streams(words) { if (!read_in_parts(words, "")) give_up_reading("cat, dd or tr") }

function assertion_holds(row) { return row_key[row] == "output_present" ? row in is_in_output : !(row in is_in_output) }

# Called by reading.awk.
function wants_text(path) { return 1 }

function on_text(path,    n, row) {
	for (n = 1; n <= assertion_count; n++) {
		row = assertion_row[n]
		if (!(row in is_in_output) && is_in_text(row)) is_in_output[row] = 1
	}
}
