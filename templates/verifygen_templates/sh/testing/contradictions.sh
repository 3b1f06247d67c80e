# shellcheck shell=sh disable=SC2154 # the verifier sets vg_job, the rules and the awk text

# KIND STDOUT STDERR. Prints the contradiction or none, then the line that decided.
vg_read_contradiction() {
	vg_compile_rules "$1" <"$vg_scratch/contradictions.rules" || return
	# A pipeline hides failures, so awk counts a CR for each stream and one for grep.
	{ vg_in_blocks <"$2" && vg_in_blocks <"$3"; } |
		{ grep -E "^($vg_any_rule)|$(printf '[\033\t\r]')" && printf '\r\n'; } |
		awk "$(cat "$vg_scratch/contradictions.awk")
line !~ /^($vg_any_rule)/ { next }$vg_awk_rules"
}

# KIND. Rules become /literals/, which awk compiles only once.
vg_compile_rules() {
	vg_any_rule='' vg_awk_rules=''
	while read -r vg_word vg_rest; do
		case $vg_word in '' | '#') continue ;; *:) vg_tool=$vg_word vg_kinds=$vg_rest && continue ;; esac
		case $vg_kinds in '' | *"$1"*) ;; *) continue ;; esac
		vg_rest=${vg_rest#/} vg_rest=${vg_rest%/}
		vg_any_rule=${vg_any_rule:+$vg_any_rule|}$vg_rest
		vg_awk_rules="$vg_awk_rules
line ~ /^($vg_rest)/ { apply(\"$vg_tool\", \"$vg_word\"); next }"
	done
}

# grep and awk hold a whole line in memory, so break it after each MiB, between tabs.
vg_in_blocks() {
	while vg_said=$({ { dd bs=1048576 count=1 || echo failed >&2; } | tr '\r\t\000' '\n  ' >&3; } 2>&1); do
		case $vg_said in
			*failed*) break ;;
			*'1+0 records out'*) printf '\t\n\t' ;;
			*'records out'*) printf '\n.\n' | tr . '\r'; return ;;
			*) break ;;
		esac
	done 3>&1
	return 1
}
