module GMR
  module Internal
    # JSON has no Symbols, and only Strings as keys. This gives them back to a loaded value wherever
    # the field's default, as `model`, has them.
    module Likeness
      class << self
        def could_change?(value)
          [String, Array, Set, Hash, Struct, Data].any? { |kind| value.is_a?(kind) }
        end

        def apply(value, model)
          case value
          when String then model.is_a?(Symbol) ? value.to_sym : value
          when Array then list?(model) ? items_like(value, model.to_a) : value
          when Set then list?(model) ? Set.new(items_like(value.to_a, model.to_a)) : value
          when Hash then model.is_a?(Hash) ? hash_like(value, model) : value
          when Struct, Data then record_like(value, model)
          else value
          end
        end

        private

        def list?(model)
          model.is_a?(Array) || model.is_a?(Set)
        end

        # A model with both Symbols and Strings is a tuple, and goes by position.
        def items_like(items, models)
          return items.each_with_index.map { |item, index| apply(item, models[index]) } if mixed?(models)

          example = example_of(models)
          items.map { |item| apply(item, example[item.class]) }
        end

        def mixed?(models)
          models.any?(Symbol) && models.any?(String)
        end

        # For each class of loaded value, the model that stands for all of that kind.
        def example_of(models)
          example = models.to_h { |model| [model.class, model] }
          example[String] = mixed?(models) ? nil : example[Symbol]
          example[Hash] = models.grep(Hash).reverse.reduce(:merge)
          example[Array] ||= example[Set]
          example
        end

        # Symbol keys name fields, so one field's Symbol says nothing of the text in another.
        def hash_like(hash, model)
          known = model.keys.to_h { |key| [key.to_s, key] }
          kind = [Symbol, Integer].find { |type| !known.empty? && known.values.all?(type) }
          example = example_of(model.values)
          example.delete(String) if kind == Symbol
          hash.to_h do |text, item|
            key = known.fetch(text.to_s) { key_like(text, kind) }
            [key, apply(item, model.key?(key) ? model[key] : example[item.class])]
          end
        end

        def key_like(text, kind)
          return text.to_s.to_sym if kind == Symbol

          kind == Integer && text.to_s.to_i.to_s == text ? text.to_i : text
        end

        def record_like(record, model)
          return record unless record.instance_of?(model.class) && !record.is_a?(Serializable)

          fields = record.to_h.to_h { |name, item| [name, apply(item, model.__send__(name))] }
          return record.with(**fields) if record.is_a?(Data)

          fields.each { |name, item| record[name] = item }
          record
        end
      end
    end
  end
end
