# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# Starts the awk program that decides output assertions. Reads and writes no file itself.
#
# A pattern means what it does to re.search in Python, on a whole file, with IGNORECASE unless the check has
# case_sensitive. A check gets its verdict in two steps.
#
# 1. To sift (sift.awk, in the survey that lists the files) is to settle whatever is certain without the matcher.
#    It uses these rows, which section 2 may have under a pattern. They only save time.
#      filter              a regex for grep, or several. A file with no line that matches one lacks the pattern.
#      whole_file_filter   the same for grep -z, where no one line tells enough; "alone" asks for a pass of its own
#      ending              the same for a file's last bytes, where the pattern is tied to the end
#      least               the fewest characters and line feeds in a match. skim.awk tries this, and the locator.
#      proof               a regex for grep. A file in which a line matches it does hold the pattern.
#      start_proof         the same for a file's first bytes; end_proof is for its last
# 2. To scan (scan.awk) is to read each file that is undecided (reading.awk, text.awk), search it (search.awk), and
#    report what was found, or what was not. Its rows are:
#      program       the pattern itself, as steps for the matcher (matcher.awk)
#      locator       a regex for awk that finds the places near which a match can start
#      near_end      how far from the end of the text a match can start
#      in_one_line   no match holds a line feed, so a line with a finding needs no further look
#
# A finding is a line on which a pattern of pattern_absent is found and none of its `allow`, or a file that lacks a
# pattern of pattern_present. files/findings.awk fails the check for any finding that the baseline does not know, for
# any file that could not be read, and if there was no file to look at. Otherwise a gap blocks it.

vg_check_output() { vg_decide check_output; }
