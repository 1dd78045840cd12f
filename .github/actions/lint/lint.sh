#!/usr/bin/env bash
# Runs its arguments as a command, followed by the words in $ARGS. Quotes and globs work there as in
# a shell, but the text is never evaluated: a `$`, a backtick or a `;` is part of a file's name.
set -euo pipefail
shopt -s nullglob
# The bash of macOS is too old for `**`, which there spans one folder.
if ((BASH_VERSINFO[0] >= 4)); then shopt -s globstar; fi

declare -a command=("$@")
# The word so far, and the same as a glob in which what was quoted is escaped.
declare word='' glob='' quote='' is_word=false is_glob=false

add_literal() {
  word+=$1 is_word=true
  case $1 in
    '*' | '?' | '[' | ']' | \\) glob+="\\$1" ;;
    *) glob+=$1 ;;
  esac
}

end_word() {
  local IFS='' path has_match=false
  if $is_glob; then
    for path in $glob; do
      # A file's name must not become a flag.
      if [[ $path == -* ]]; then path=./$path; fi
      command+=("$path") has_match=true
    done
  fi
  # A glob that matches nothing is then reported as a missing file.
  if $is_word && ! $has_match; then command+=("$word"); fi
  word='' glob='' is_word=false is_glob=false
}

for ((at = 0; at < ${#ARGS}; at++)); do
  symbol=${ARGS:at:1} next=${ARGS:at+1:1}
  if [[ $symbol == "$quote" ]]; then
    quote=''
  elif [[ $quote == '"' && $symbol$next == '\"' || -z $quote && $symbol$next == \\[\ \"\'] ]]; then
    # Any other backslash stays, for the paths of Windows.
    add_literal "$next"
    at=$((at + 1))
  elif [[ -n $quote ]]; then
    add_literal "$symbol"
  elif [[ $symbol == [\"\'] ]]; then
    quote=$symbol is_word=true
  elif [[ $symbol == [[:space:]] || $symbol$next == \\[[:space:]] ]]; then
    end_word
  elif [[ $symbol == [][*?] ]]; then
    word+=$symbol glob+=$symbol is_word=true is_glob=true
  else
    add_literal "$symbol"
  fi
done
if [[ -n $quote ]]; then
  echo "::error title=sokoforge::args has a $quote that is never closed"
  exit 2
fi
end_word
exec "${command[@]}"
