# For the report: what commands printed, with secrets masked. Reads TASK.kept, or else the streams that `unkept` lists.

BEGIN {
	SHORT_STREAM = 8192 # bytes
	read_unkept_streams()
}

function output_of(task) {
	read_captured(task)
	return kept_output[task]
}

function excerpt_of(task) {
	read_captured(task)
	return kept_excerpt[task]
}

# The file with its whole output, or "".
function log_of(task) {
	read_captured(task)
	return kept_log[task]
}

function read_captured(task,    words, texts) {
	if (task in kept_log) return
	kept_excerpt[task] = kept_output[task] = kept_log[task] = ""
	if ((task ".out") in stream_size || (task ".err") in stream_size) {
		condense_streams(task)
	} else if (read_notes_if_any(scratch "/" task ".kept", words, texts) > 0) {
		kept_excerpt[task] = texts[1] ""
		kept_output[task] = texts[2] ""
		kept_log[task] = shown(texts[3] "")
	}
}

# One call of tail fetches the ends of all. Its headers hold the scratch folder's random name, as no output does.
function read_unkept_streams(    folder, stream, paths, total, stream_after, lines, line_total, n, text, glue) {
	folder = scratch
	sub(/.*\//, "", folder)
	while ((getline stream < (scratch "/unkept")) > 0) {
		paths[++total] = folder "/" stream
		stream_after["==> " paths[total] " <=="] = stream
	}
	stream_after["==> " folder "/end <=="] = stream = ""
	line_total = ask("stream_ends " SHORT_STREAM, paths, total, lines)
	for (n = 1; n <= line_total; n++) {
		if (lines[n] in stream_after) {
			if (stream != "") take_end_of_stream(stream, text)
			stream = stream_after[lines[n]]
			text = glue = ""
		} else {
			text = text glue lines[n]
			glue = "\n"
		}
	}
	for (n = 1; n <= total; n++)
		if (!(substr(paths[n], length(folder) + 2) in stream_size)) die("tail or tr failed")
}

function take_end_of_stream(stream, bytes) {
	if (length(bytes) < SHORT_STREAM) {
		short_stream[stream] = bytes
		stream_size[stream] = length(bytes)
	} else {
		measure_stream(stream)
	}
}
