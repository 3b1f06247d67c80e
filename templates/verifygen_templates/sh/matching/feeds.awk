# Reads the bytes of files, many to a pipe, from the `feed` of tools.sh. Writes JOB.next and JOB.feed.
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
function open_feed_of_files(tool, paths, first, last) {
	printf("\036%s\036", NEXT_MARK) > (job ".next")
	close(job ".next")
	open_feed(tool batch_words(paths, first, last, " \"$n\""))
}

function open_feed(words) {
	feed_command = tool_command("n=$vg_job.next && feed " words, "feed")
	feed_state = "open"
	follows_mark = 1
}

# Reads on. Returns "bytes" and sets feed_bytes, or "next" at the end of a file, or "" at the end of the feed.
function read_feed(    record) {
	while (read_feed_record()) {
		record = feed_record
		if (record == FINISHED_MARK) {
			feed_state = read_feed_record() && feed_record == SWAPPED_SAMPLE ? "finished" : "garbled"
		} else if (record == NEXT_MARK || record == MORE_MARK) {
			follows_mark = 1
			if (record == NEXT_MARK) return "next"
		} else {
			# Any other \036 is the file's own.
			feed_bytes = follows_mark ? record : "\036" record
			follows_mark = 0
			return "bytes"
		}
	}
	return ""
}

function read_feed_record(    status) {
	RS = "\036"
	status = (feed_command | getline feed_record)
	RS = "\n"
	feed_record = feed_record ""
	return status > 0
}

# Returns whether the feed was whole.
function close_feed() {
	close(feed_command)
	if (feed_state == "garbled") die(SAY_TR_IS_UNFIT)
	return feed_state == "finished"
}

# After a feed that was not whole. If not even an empty one gets through, the fault is tr's.
function give_up_reading(utilities) {
	open_feed("true")
	while (read_feed() != "") continue
	die(close_feed() ? fill(SAY_READING_FAILED, utilities) : SAY_TR_IS_UNFIT)
}
