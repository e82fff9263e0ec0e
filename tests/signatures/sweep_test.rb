require "json"
require_relative "../support/cli_case"
require_relative "../../scripts/signatures"

# Calls every method with seeded arguments, right and wrong. Any error will do; a crash or a hang
# will not. GMR_SWEEP_SEED tries other calls.
class SweepTest < CliTest
  def shapes
    Signatures.entries.group_by(&:key).transform_values do |entries|
      entries.flat_map(&:overloads).map(&:type).map do |function|
        optional = function.optional_positionals + [function.rest_positionals].compact
        { required: function.required_positionals, optional: optional }
          .transform_values { |parameters| parameters.map { |parameter| parameter.type.to_s } }
          .merge(needed: function.required_keywords.transform_values { |keyword| keyword.type.to_s },
                 keywords: function.optional_keywords.transform_values { |keyword| keyword.type.to_s })
      end
    end
  end

  def test_nothing_crashes
    copy_assets
    script ""
    write "game/assets/shapes.json", JSON.generate(shapes)
    write "game/assets/seed.txt", ENV.fetch("GMR_SWEEP_SEED", "1")
    write "test/sweep_test.rb", File.read(File.join(__dir__, "fixtures/sweep.rb"))
    result = gmr("test", "--collector", "steps")
    assert_equal 0, result.status, "#{result.out.scrub.lines.last(12).join}#{result.err.scrub.lines.last(60).join}"
    assert_operator result.out.scrub.scan(/^Sprite#draw\(.* ok$/).size, :>, 0
  end
end
