require_relative "../support/cli_case"

# Plants each kind of wrong include in a copy of src/.
class BoundariesTest < CliTest
  def faults_with(changes = {})
    FileUtils.rm_rf(path("src"))
    FileUtils.cp_r(File.join(ROOT, "src"), folder)
    changes.each { |file, line| File.write(path("src/#{file}"), "#{line}\n", mode: "a") }
    output, status = Open3.capture2e(RbConfig.ruby, File.join(ROOT, "scripts/boundaries.rb"), path("src"))
    assert_equal output.empty?, status.success?
    output
  end

  def test_the_source_has_no_fault
    assert_empty faults_with
  end

  def test_an_include_against_the_graph
    assert_match(/tilemap.cpp:\d+: tilemap does not declare that it uses physics/,
                 faults_with("modules/tilemap/tilemap.cpp" => '#include "modules/physics/area.hpp"'))
    assert_match(/engine does not declare that it uses devtools/,
                 faults_with("engine/frame.cpp" => '#include "devtools/tools.hpp"'))
  end

  def test_an_include_in_another_spelling
    assert_match(/not a path from src/, faults_with("base/log.cpp" => '#include "../engine/engine.hpp"'))
    assert_match(/with <>/, faults_with("base/log.cpp" => "#include <engine/engine.hpp>"))
  end

  def test_a_circle
    assert_match(/in a circle: physics, tilemap/, faults_with("modules/tilemap/CMakeLists.txt" => "f(USES physics)"))
  end

  def test_ruby_outside_its_place
    assert_match(/knows no Ruby/, faults_with("modules/physics/area.cpp" => '#include "script/vm.hpp"'))
    assert_match(/mruby's headers/, faults_with("modules/physics/bind/areas.cpp" => "#include <mruby/proc.h>"))
    assert_match(/mruby's internals/, faults_with("engine/frame.cpp" => "auto* call = vm.mrb()->c->ci;"))
  end
end
