# Writes TASK.kept, with what the report needs of a command's streams. The environment names the task and its log.

BEGIN { write_kept(ENVIRON["vg_task"], ENVIRON["vg_log"]) }

function write_kept(task, log_file,    file) {
	measure_stream(task ".out")
	measure_stream(task ".err")
	condense_streams(task)
	file = scratch "/" task ".kept"
	note(file, "excerpt", kept_excerpt[task])
	note(file, "output", kept_output[task])
	note(file, "log", log_file)
	end_notes(file)
}
