module GMR
  module Internal
    # What the inspector says of the object that drew a thing. It calls no `inspect` of the game's, which
    # could change the game or run for long.
    module Owners
      MOST_VARIABLES = 12
      LONGEST_STRING = 24

      class << self
        def describe(owner, is_main)
          names = owner.instance_variables.reject { |name| name.start_with?("@__") }
          shown = names.first(MOST_VARIABLES).map { |name| "#{name}=#{brief(owner.instance_variable_get(name))}" }
          shown << "and #{names.size - MOST_VARIABLES} more" if names.size > MOST_VARIABLES
          [is_main ? "main" : name_of(owner), *shown].join("  ")
        end

        private

        def name_of(object)
          (object.is_a?(Module) ? object.name : object.class.name).to_s.delete_prefix("GMR::")
        end

        def brief(value)
          case value
          when nil, true, false, Integer, Symbol then value.inspect
          when Float then (value.finite? ? value.round(3) : value).inspect
          when String then (value.size > LONGEST_STRING ? "#{value[0, LONGEST_STRING]}..." : value).inspect
          when Vec2 then "(#{brief(value.x)}, #{brief(value.y)})"
          when Array, Hash then "#{name_of(value)}(#{value.size})"
          else name_of(value)
          end
        end
      end
    end
  end
end
