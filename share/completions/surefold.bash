_surefold() {
  local word words=()
  # Bash splits `--option=value` into three words.
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word == = ]] || words+=("$word")
  done
  COMPREPLY=()
  while IFS=$'\t' read -r word _; do
    if [[ $word == :files ]]; then compopt -o default; else COMPREPLY+=("$word"); fi
  done < <("${1/#\~/$HOME}" --complete "${words[@]}" "$2" 2>/dev/null)
}

complete -F _surefold surefold
