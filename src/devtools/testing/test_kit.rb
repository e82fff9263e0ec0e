module GMR
  module Internal
    # Collects the tests of one file, and runs one of them. `gmr test` starts a new game for each.
    module TestKit
      class Skip < Exception # rubocop:disable Lint/InheritException
      end

      # What the top level of a test file can call.
      module Declarations
        def test(name, &body)
          raise ArgumentError, "test #{name.inspect} needs a block" unless body

          TestKit.tests << [name.to_s, body]
        end

        def setup(&block)
          TestKit.setups << block
        end

        def teardown(&block)
          TestKit.teardowns << block
        end
      end

      class << self
        attr_reader :tests, :setups, :teardowns

        def install(main)
          @main = main
          @tests = []
          @setups = []
          @teardowns = []
          # A game may have a `setup` of its own, which is called with no block.
          Declarations.instance_methods(false).each do |name|
            declare = Object.new.extend(Declarations).method(name)
            own = main.respond_to?(name) ? main.method(name) : declare
            main.define_singleton_method(name) do |*arguments, &block|
              (block ? declare : own).call(*arguments, &block)
            end
          end
        end

        def names
          tests.map(&:first)
        end

        def set_up(test)
          setups.each { |block| test.instance_exec(&block) }
        end

        def run(index)
          test = TestCase.new(@main)
          set_up(test)
          TestDriver.setup_ended
          test.instance_exec(&tests[index].last)
        ensure
          teardowns&.each { |block| test.instance_exec(&block) }
        end
      end
    end
  end
end
