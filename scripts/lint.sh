# Part of ./dev: the linters and formatters.

# Sorts the files given, or else all of the project's, into cpp_files, ruby_files and rbs_files.
choose_files() {
  cpp_files=() ruby_files=() rbs_files=()
  local file
  while IFS= read -r file; do
    case $file in
      *.cpp | *.hpp | *.c | *.h) cpp_files+=("$file") ;;
      *.rbs) rbs_files+=("$file") ;;
      *.rb) ruby_files+=("$file") ;;
      *) if grep -qsI -m1 '^#!/usr/bin/env ruby' "$file"; then ruby_files+=("$file"); fi ;;
    esac
  done < <(list_files "$@")
}

list_files() {
  if (($# == 0)); then
    find . \( -path ./build -o -path ./dist -o -name '.?*' \) -prune -o -type f -print | sort
  else
    local file
    for file; do
      if [[ $file == /* ]]; then find "$file" -type f; else find "$caller_dir/$file" -type f; fi
    done
  fi
}

# Runs every linter even when an earlier one fails, so that one run shows all there is to mend.
lint() {
  local file failed=
  for file; do (cd "$caller_dir" && [[ -e $file ]]) || die "there is no file '$file'"; done
  choose_files "$@"
  need format
  if ((${#ruby_files[@]} > 0)); then
    say RuboCop
    rubocop --force-exclusion --format quiet "${ruby_files[@]}" || failed+=" RuboCop"
  fi
  if ((${#rbs_files[@]} > 0)); then
    say rbs
    # Debian puts Ruby's version in the program's name.
    local rbs
    rbs=$(command -v rbs || echo "rbs$(ruby -e 'print RUBY_VERSION[/\d+\.\d+/]')")
    "$rbs" -I src validate >/dev/null || failed+=" rbs"
  fi
  if ((${#cpp_files[@]} > 0)); then
    say boundaries
    ruby scripts/boundaries.rb || failed+=" boundaries"
    say clang-format
    clang-format --dry-run --Werror "${cpp_files[@]}" || failed+=" clang-format"
    need build native test tidy
    configure $native GMR_TESTS=ON
    compile $native build.ninja # brings compile_commands.json up to date
    say clang-tidy
    ruby scripts/tidy.rb build/release "$cache/tidy" "$jobs" "${cpp_files[@]}" || failed+=" clang-tidy"
  fi
  [[ -z $failed ]] || die "lint failed:$failed. './dev format' mends matters of layout."
}

format() {
  choose_files "$@"
  need format
  if ((${#cpp_files[@]} > 0)); then clang-format -i "${cpp_files[@]}"; fi
  if ((${#ruby_files[@]} > 0)); then
    rubocop --force-exclusion --autocorrect --format quiet "${ruby_files[@]}"
  fi
}
