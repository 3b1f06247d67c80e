# Reads the bytes of files, many to a pipe, from the `stream` of tools.sh. Writes JOB.next and JOB.stream.
#
# Some awks lose text at NUL, so tr swaps bytes that UTF-8 never uses: NUL arrives as \377, \377 as \374, and both
# \374 and \375 as \373. A mark is a word and the run's random suffix between two \036: "next" ends a file, "more"
# only ends a record, and "finished" shows that nothing failed.

BEGIN {
	NEXT_MARK = "next " SCRATCH_SUFFIX
	MORE_MARK = "more " SCRATCH_SUFFIX
	FINISHED_MARK = "finished " SCRATCH_SUFFIX
	SWAPPED_SAMPLE = "\377\303\251\373\373\376\374"
}

function has_utf16_mark(swapped_bytes,    mark) {
	mark = substr(swapped_bytes, 1, 2)
	return mark == "\374\376" || mark == "\376\374"
}

# `tool` prints the files that it is given. It gets JOB.next, which holds a mark, after each of them.
function open_stream_of_files(tool, paths, first, last) {
	printf("\036%s\036", NEXT_MARK) > (job ".next")
	close(job ".next")
	open_stream(tool batch_words(paths, first, last, " \"$n\""))
}

function open_stream(words) {
	stream_command = tool_command("n=$vg_job.next && stream " words, "stream")
	stream_state = "open"
	follows_mark = 1
}

# Reads on. Returns "bytes" and sets stream_bytes, or "next" at the end of a file, or "" at the end of the stream.
function read_stream(    record) {
	while (read_stream_record()) {
		record = stream_record
		if (record == FINISHED_MARK) {
			stream_state = read_stream_record() && stream_record == SWAPPED_SAMPLE ? "finished" : "garbled"
		} else if (record == NEXT_MARK || record == MORE_MARK) {
			follows_mark = 1
			if (record == NEXT_MARK) return "next"
		} else {
			# Any other \036 is the file's own.
			stream_bytes = follows_mark ? record : "\036" record
			follows_mark = 0
			return "bytes"
		}
	}
	return ""
}

function read_stream_record(    status) {
	RS = "\036"
	status = (stream_command | getline stream_record)
	RS = "\n"
	stream_record = stream_record ""
	return status > 0
}

# Returns whether the stream was whole.
function close_stream() {
	close(stream_command)
	if (stream_state == "garbled") die(SAY_TR_IS_UNFIT)
	return stream_state == "finished"
}

# After a stream that was not whole. If not even an empty one gets through, the fault is tr's.
function give_up_reading(utilities) {
	open_stream("true")
	while (read_stream() != "") continue
	die(close_stream() ? fill(SAY_READING_FAILED, utilities) : SAY_TR_IS_UNFIT)
}
