# Sorts texts. Reads and writes no file.

# A merge sort of list[first] to list[last], by their bytes.
function sort_texts(list, first, last,    middle, left, right, n, merged) {
	if (first >= last) return
	middle = int((first + last) / 2)
	sort_texts(list, first, middle)
	sort_texts(list, middle + 1, last)
	left = first
	right = middle + 1
	for (n = first; n <= last; n++)
		merged[n] = (right > last || (left <= middle && list[left] "" < list[right] "")) ? list[left++] : list[right++]
	for (n = first; n <= last; n++) list[n] = merged[n]
}
