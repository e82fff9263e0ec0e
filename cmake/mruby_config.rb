# How mruby is built for gmr. cmake/dependencies/mruby.cmake runs it and sets the GMR_ variables.

# Nothing here reaches files, sockets or processes: a game gets only what the engine gives it.
# Random numbers, Regexp, `format`, `pack`, the compiler and `eval` come from src/script.
GEMS = %w[
  array-ext bigint binding catch class-ext compar-ext data enum-chain enum-ext enum-lazy
  enumerator error fiber hash-ext kernel-ext math metaprog method numeric-ext object-ext
  objectspace proc-binding proc-ext range-ext set string-ext struct symbol-ext time
  toplevel-ext
].freeze

MRuby::Build.new do |build|
  build.toolchain :gcc
  build.cc.command = ENV.fetch("GMR_CC")
  build.cxx.command = build.linker.command = ENV.fetch("GMR_CXX")
  build.compilers.each do |compiler|
    compiler.flags = compiler.flags.flatten - ["-g"] + ENV.fetch("GMR_FLAGS").split
    compiler.defines.concat(ENV.fetch("GMR_DEFINES").split)
  end
  build.linker.flags.concat(ENV.fetch("GMR_FLAGS").split.grep(/\A-fsanitize/))
  # With setjmp, a raise would skip the destructors of the engine's frames.
  build.enable_cxx_exception
  GEMS.each { |name| build.gem core: "mruby-#{name}" }
end

# mrbc has little to do, so it is worth neither optimising nor instrumenting.
MRuby.targets.fetch("host").mrbc_build.compilers.each do |compiler|
  compiler.flags = compiler.flags.flatten - ENV.fetch("GMR_FLAGS").split + ["-O0"]
end
