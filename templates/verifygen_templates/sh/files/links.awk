# Follows the symbolic links that git tracks. Paths are from the top of the repository. Reads `links`.

BEGIN { MOST_LINKS = 40 } # on one path, as in Linux

# Sets link_target, by link, under --changed or --staged.
function read_links(    words, texts, n) {
	for (n = read_notes_if_any(scratch "/links", words, texts); n > 0; n -= 2) {
		link_target[texts[n - 1]] = texts[n]
		has_links = 1
	}
}

# The place where a path ends. Marks in `trail` the links that it leads through. A loop ends at a link.
function follow_links(path, trail,    here, name, count) {
	for (path = path "/"; path != "";) {
		name = substr(path, 1, index(path, "/") - 1)
		path = substr(path, length(name) + 2)
		here = here == "" || name ~ /^[.]*$/ ? normalised(here "/" name) : here "/" name
		if (!(here in link_target) || ++count > MOST_LINKS) continue
		trail[here] = 1
		if (link_target[here] ~ "^/") return ".."
		path = link_target[here] "/" path
		here = without_last_slash(folder_of(here))
	}
	return here ""
}

function end_of_path(path,    trail) { return follow_links(path, trail) }
