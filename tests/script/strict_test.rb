require_relative "../support/cli_case"

class StrictTest < CliTest
  SAFE = <<~RUBY.freeze
    # frozen_string_literal: true
    class Safe
      CODE = 7
      private_constant :CODE
      def self.make = 1
      private_class_method :make
      def open = [code, self.code, CODE]
      def same?(other) = weight == other.weight
      protected
      def weight = 1
      private
      attr_accessor :hinge
      def code = 7
    end
    class Open < Safe
      public :code
    end
    module Tools
      def early = 1
      module_function
      def late = 2
    end
    def helper = 3

    def tried
      yield
    rescue NameError, FrozenError => error
      error.message[/private \\w+|protected method|undefined|frozen/]
    end
  RUBY
  BREACHES = {
    "Safe.new.code" => ["private method", "7"], "Safe.new.weight" => ["protected method", "1"],
    "Safe.new.hinge = 2" => ["private method", "2"], "Safe.make" => ["private method", "1"],
    "Safe.new.public_send(:code)" => ["private method", "7"],
    "Safe::CODE" => ["private constant", "7"], "1.helper" => ["private method", "3"],
    '"a" << "b"' => %w[frozen ab], "Tools.early" => %w[undefined 1],
    "Safe.new.respond_to?(:code)" => %w[false true], "Safe.instance_methods.include?(:code)" => %w[false true]
  }.freeze
  # Twice, since the second call finds the method in the cache.
  TRIALS = BREACHES.keys.map { |code| "puts Array.new(2) { tried { #{code} } }.uniq\n" }.join.freeze

  def test_a_strict_game_is_refused
    assert_equal BREACHES.values.map(&:first), play(SAFE + TRIALS, "--strict").lines
  end

  def test_another_game_goes_on_with_one_warning
    result = play(SAFE + TRIALS)
    assert_equal BREACHES.values.map(&:last), result.lines
    assert_match(/\Awarning: \S+main.rb:\d+: the private method 'code' is called from outside[^\n]*\n\z/, result.err)
  end

  def test_each_kind_of_breach_can_be_the_one_that_warns
    assert_includes play("#{SAFE}Safe::CODE").err, "the private constant Safe::CODE"
    assert_includes play("#{SAFE}'a' << 'b'").err, "a frozen string literal is changed"
  end

  def test_what_is_allowed_works_in_silence
    source = "#{SAFE}p Safe.new.open, Safe.new.same?(Open.new), Open.new.code\n" \
             "p Safe.new.send(:code), Tools.late, +'a' << 'b'"
    [[], ["--strict"]].each do |flags|
      result = play(source, *flags)
      assert_equal [["[7, 7, 7]", "true", "7", "7", "2", '"ab"'], ""], [result.lines, result.err]
    end
  end

  def test_a_new_game_is_strict_when_run_and_tested
    assert_ran gmr("new", "fresh")
    write("fresh/game/scripts/main.rb", "#{SAFE}puts tried { Safe.new.code }")
    write("fresh/test/game_test.rb", "test('strict') { assert_raises(NoMethodError) { Safe.new.code } }")
    assert_equal ["private method"], gmr("run", "fresh", "--headless", "--frames", "1").lines
    assert_ran gmr("test", "fresh")
  end
end
