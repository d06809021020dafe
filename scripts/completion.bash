# Bash completion for roomlab. The program says what may come next; where it has nothing to offer,
# bash offers files.
_roomlab() {
  mapfile -t COMPREPLY < <("${1:-roomlab}" complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
  if [[ ${COMPREPLY[0]-} == *[/=] ]]; then compopt -o nospace 2>/dev/null; fi
  return 0
}
complete -o default -F _roomlab roomlab
