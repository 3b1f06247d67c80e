# shellcheck shell=sh disable=SC2154 # the parts of the runtime share their variables

# Under a hook's GIT_LITERAL_PATHSPECS, :/ would name no file.
vg_git() { git --no-literal-pathspecs -C "$vg_project" "$@" 2>"$vg_job.log"; }

# Leaves for changed.awk the project's place in its repository, and then the changed paths, one on each line.
vg_find_changes() {
	command -v git >/dev/null || vg_die '--changed needs git: install it, or run without --changed'
	vg_git rev-parse --show-prefix >"$vg_job.prefix" ||
		vg_die "--changed needs a git repository that it can read: $(cat "$vg_job.log")"
	if ! vg_base=$(vg_git merge-base "$vg_ref" HEAD) || [ -z "$vg_base" ]; then
		vg_word='check its name, or git fetch it'
		[ "$(vg_git rev-parse --is-shallow-repository)" != true ] ||
			vg_word="this clone is shallow: run 'git fetch --unshallow', or check out with fetch-depth: 0"
		vg_die "no merge base with '$vg_ref'; $vg_word"
	fi
	{
		vg_git -c diff.relative=false diff --name-only --no-renames --ignore-submodules=none -z "$vg_base" -- &&
			vg_git ls-files -oz --exclude-standard --full-name -- :/ && printf '/end\000'
	} | tr '\n\000' '\001\n' >"$vg_job.names"
	vg_word=$(cat "$vg_job.log") # git only warns of this.
	case $vg_word in *'open directory'*) vg_die "--changed cannot see every file: $vg_word" ;; esac
}
