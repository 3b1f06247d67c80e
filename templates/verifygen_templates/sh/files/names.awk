# Naming a few of many paths in a message. Reads and writes no file.

BEGIN { MOST_NAMED = 10 }

# The first keys of `names` in the order of their bytes, and how many others there are. "" if there is none.
function some_names(names,    name, total, shown_count, previous, least, text) {
	for (name in names) total++
	for (shown_count = 0; shown_count < total && shown_count < MOST_NAMED; shown_count++) {
		least = ""
		for (name in names)
			if (name "" > previous "" && (least == "" || name "" < least)) least = name ""
		text = text (shown_count ? ", " : "") shown(least)
		previous = least
	}
	return total > MOST_NAMED ? fill(SAY_SOME_AND_MORE, text, total - MOST_NAMED) : text ""
}
