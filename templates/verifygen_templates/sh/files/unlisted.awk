# The changes that `git diff` does not list: links to what changed, and files that git is told not to look at.
# Paths are from the top of the repository. Writes `links` and run.objects.

# Adds them to `changed`, which holds those that git has listed.
function add_unlisted_changes(changed,    lines, count, n, tag, path, skipped, skip_count, links, objects, link_count) {
	count = ask_git(project, "ls-files -v --stage --full-name -- :/", lines, 0)
	# Each line is "TAG MODE OBJECT STAGE\tPATH". The tag is h for assume-unchanged, and S or s for skip-worktree.
	for (n = 1; n <= count; n++) {
		if (starts_with(lines[n], "H 100")) continue
		tag = is_staged ? "" : substr(lines[n], 1, 1)
		path = path_in_entry(lines[n])
		if (tag == "h") changed[path] = 1
		if (tag == "S" || tag == "s") skipped[++skip_count] = path
		if (mode_in_entry(lines[n]) != LINK_MODE) continue
		links[++link_count] = path
		objects[link_count] = substr(lines[n], 10, index(lines[n], "\t") - 12)
	}
	add_existing(skipped, skip_count, changed)
	if (!link_count) return
	read_link_targets(links, objects, link_count)
	add_links_to(changed)
}

function add_existing(paths, count, changed,    places, answers, n) {
	for (n = 1; n <= count; n++) places[n] = "./" seen_from(git_prefix, paths[n])
	if (ask("exist", places, count, answers) != count + 0) die("the shell could not look at the changes")
	for (n = 1; n <= count; n++) if (answers[n] == "yes") changed[paths[n]] = 1
}

# git prints the name of each object, and then its text, which may have several lines.
function read_link_targets(links, objects, count,    n, lines, last, at, target) {
	for (n = 1; n <= count; n++) print objects[n] > (job ".objects")
	close(job ".objects")
	last = ask_git(project, "cat-file '--batch=%(objectname)' <\"$vg_job.objects\"", lines, 0)
	at = 1
	for (n = 1; n <= count; n++) {
		target = lines[at + 1]
		for (at += 2; at <= last && lines[at] != objects[n + 1]; at++) target = target "\n" lines[at]
		link_target[links[n]] = target
		note(scratch "/links", "link", links[n])
		note(scratch "/links", "target", target)
	}
	end_notes(scratch "/links")
}

# The links that lead through a changed path, to one, or to a folder that holds one.
function add_links_to(changed,    path, holds_change, link, trail, end, found) {
	for (path in changed)
		for (; !(path in holds_change); path = without_last_slash(folder_of(path))) holds_change[path] = 1
	for (link in link_target) {
		split("", trail)
		end = follow_links(link, trail)
		if (end in holds_change) found[link] = 1
		trail[end] = 1
		for (path in trail) if (lies_in_any(path, changed)) found[link] = 1
	}
	for (link in found) changed[link] = 1
}
