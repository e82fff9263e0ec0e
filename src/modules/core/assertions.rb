module GMR
  class AssertionFailed < Exception # rubocop:disable Lint/InheritException -- a game's rescue must not hide it
  end

  # Minitest's assertions, by the same names. A game may use them outside tests, so exports have them.
  module Assertions
    # rubocop:disable Style/CaseEquality
    # Each has an assert_ and a refute_. The words follow "expected <first argument> to".
    CHECKS = {
      nil: ->(value) { [value.nil?, value, "be nil"] },
      empty: ->(value) { [value.empty?, value, "be empty"] },
      includes: ->(items, item) { [items.include?(item), items, "include", item] },
      same: ->(expected, actual) { [expected.equal?(actual), actual, "be the same object as", expected] },
      instance_of: ->(type, value) { [value.instance_of?(type), value, "be an instance of", type] },
      kind_of: ->(type, value) { [value.is_a?(type), value, "be a kind of", type] },
      respond_to: ->(value, name) { [value.respond_to?(name), value, "respond to", name] },
      predicate: ->(value, name) { [value.send(name), value, "be", name] },
      operator: ->(left, name, right) { [left.send(name, right), left, "be #{name}", right] },
      match: lambda do |pattern, text|
        [pattern.is_a?(String) ? text.to_s.include?(pattern) : pattern === text, text, "match", pattern]
      end
    }.freeze
    # rubocop:enable Style/CaseEquality

    CHECKS.each do |name, check|
      { "assert" => true, "refute" => false }.each do |prefix, wanted|
        define_method(:"#{prefix}_#{name}") do |*arguments|
          message = arguments.size > check.arity ? arguments.pop : nil
          holds, value, words, *other = check.call(*arguments)
          next true if !holds != wanted

          parts = ["expected", value.inspect, wanted ? "to" : "not to", words, *other.map(&:inspect)]
          __fail(parts.join(" "), message)
        end
      end
    end

    def assert(value, message = nil)
      value ? true : __fail("expected a true value, got #{value.inspect}", message)
    end

    def refute(value, message = nil)
      value ? __fail("expected false or nil, got #{value.inspect}", message) : true
    end

    def assert_equal(expected, actual, message = nil)
      expected == actual || __fail("expected #{expected.inspect}, got #{actual.inspect}", message)
    end

    def refute_equal(unwanted, actual, message = nil)
      unwanted != actual || __fail("expected anything but #{actual.inspect}", message)
    end

    def assert_in_delta(expected, actual, delta = 0.001, message = nil)
      (expected - actual).abs <= delta ||
        __fail("expected #{expected.inspect} within #{delta}, got #{actual.inspect}", message)
    end

    def refute_in_delta(unwanted, actual, delta = 0.001, message = nil)
      (unwanted - actual).abs > delta ||
        __fail("expected #{actual.inspect} not to be within #{delta} of #{unwanted.inspect}", message)
    end

    def assert_in_epsilon(expected, actual, epsilon = 0.001, message = nil)
      assert_in_delta(expected, actual, [expected.abs, actual.abs].min * epsilon, message)
    end

    def refute_in_epsilon(unwanted, actual, epsilon = 0.001, message = nil)
      refute_in_delta(unwanted, actual, unwanted.abs * epsilon, message)
    end

    # Returns the exception.
    def assert_raises(*types)
      message = types.last.is_a?(String) ? types.pop : nil
      types << StandardError if types.empty?
      begin
        yield
      rescue *types => e
        return e
      end
      __fail("expected #{types.join(' or ')} to be raised, and nothing was", message)
    end

    def assert_throws(tag, message = nil)
      catch(tag) do
        yield
        __fail("expected #{tag.inspect} to be thrown", message)
      end
    end

    def flunk(message = "flunked")
      __fail(message, nil)
    end

    def pass(_message = nil)
      true
    end

    def skip(message = "skipped")
      raise Internal::TestKit::Skip, message
    end

    private

    def __fail(words, message)
      message = message.call if message.is_a?(Proc)
      raise AssertionFailed, message ? "#{message}: #{words}" : words
    end
  end
end
