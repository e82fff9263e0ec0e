# Cross-compiles mruby: the same build as for this machine, but for its archiver and its mrbc.

load File.join(__dir__, "mruby_config.rb")

library = MRuby.targets.fetch("host")
library.archiver.command = ENV.fetch("GMR_AR")
library.compilers.each do |compiler|
  # To Emscripten, this flag asks for the slow exceptions that go through JavaScript.
  compiler.flags = compiler.flags.flatten - ["-fexceptions"]
  compiler.cxx_exception_flag = ""
end

# A page downloads every byte. What is compiled as C++, the VM's loop and the collector, stays at -O3.
library.cc.flags << "-Os" if library.cc.command.end_with?("emcc")

# mrbc runs here, during the build.
mrbc = library.mrbc_build
mrbc.cc.command = "cc"
mrbc.cxx.command = mrbc.linker.command = "c++"
