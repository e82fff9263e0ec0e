require_relative "../support/cli_case"
require_relative "../../scripts/reference"

class SignaturesTest < CliTest
  # Ruby's own protocol needs no signature of ours.
  EVERYDAY = %w[initialize initialize_copy inspect to_s == eql? hash].freeze

  def keys
    Signatures.entries.map(&:key)
  end

  def test_no_name_that_was_promised_has_gone
    assert_empty Reference.promised - keys
  end

  def test_the_reference_and_the_promises_are_current
    assert_empty keys - Reference.promised, "run scripts/reference.rb"
    stale = Reference.pages.reject { |page, text| File.exist?(page) && File.read(page) == text }
    assert_empty stale.keys, "run scripts/reference.rb"
  end

  def test_every_class_and_method_is_described
    assert_empty Signatures.owners.reject { |owner| owner.doc || owner.api.empty? }.map(&:name)
    assert_empty Signatures.entries.reject { |entry| entry.doc || entry.name.match?(/\w=\z/) }.map(&:key)
  end

  def test_every_default_is_that_of_something_optional
    strays = Signatures.entries.flat_map do |entry|
      optional = entry.overloads.map(&:type).flat_map do |it|
        it.optional_positionals.map(&:name) + it.optional_keywords.keys
      end
      (entry.defaults.keys - optional.map(&:to_s)).map { |name| "#{entry.key} #{name}" }
    end
    assert_empty strays
  end

  def test_every_signature_is_a_method
    checks = Signatures.entries.map do |entry|
      asked = entry.singleton ? "respond_to?" : "method_defined?"
      "puts #{entry.key.inspect} unless #{entry.owner}.#{asked}(#{entry.name.to_sym.inspect})"
    end
    assert_empty assert_ran(play(checks.join("\n"))).lines
  end

  def test_every_bound_method_has_a_signature
    bound = assert_ran(play(<<~'RUBY')).lines
      def list(owner, seen)
        name = owner.name.to_s.sub("GMR::", "")
        return if seen[owner] || name.start_with?("Internal") || !owner.name.to_s.start_with?("GMR")

        seen[owner] = true
        return if owner.is_a?(Class) && (owner < Struct || owner < Data)

        { "#" => owner, "." => owner.singleton_class }.each do |mark, table|
          table.instance_methods(false).each do |method|
            puts "#{name}#{mark}#{method}" if table.instance_method(method).source_location.nil?
          end
        end
        owner.constants.map { |constant| owner.const_get(constant) }.grep(Module).each { |inner| list(inner, seen) }
      end
      list(GMR, {})
    RUBY
    assert_includes bound, "Sprite#draw"
    assert_empty(bound.reject { |key| key.match?(/[#.]__/) || EVERYDAY.include?(key[/[#.](.*)/, 1]) } - keys)
  end

  # Spies change who owns what, which cuts some tests short. So the API's tests run again with spies
  # on only the methods that are still missing, for as long as that finds more.
  def test_every_method_is_called_by_a_test
    FileUtils.cp_r(File.join(ROOT, "tests/api/."), folder)
    FileUtils.rm(path("test/script/limits_test.rb"))
    missing = keys.uniq
    until missing.empty?
      script "SPIED = #{missing.inspect}\n#{File.read(File.join(__dir__, 'fixtures/spies.rb'))}", "0_spies.rb"
      called = gmr("test").err.scrub.scan(/^CALLED (.*)/).flatten
      break if called.empty?

      missing -= called
    end
    assert_empty missing
  end
end
