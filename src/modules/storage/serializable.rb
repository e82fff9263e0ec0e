module GMR
  # Saves an object's chosen instance variables as plain data, and makes objects from that.
  module Serializable
    def self.included(base)
      base.extend(ClassMethods)
    end

    def serialize
      fields = self.class.__fields
      Internal::Serial.nested(self) { fields.transform_values { |field| field.save(self) } }
    end

    def to_json(pretty = nil)
      JSON.stringify(serialize, pretty)
    end

    # Called on a loaded object, in place of `initialize`, once its fields are set.
    def _after_deserialize; end

    module ClassMethods
      def serializable(&block)
        raise ArgumentError, "serializable needs a block that declares fields" unless block

        # A reload starts the list anew, so that a field that was deleted goes.
        generation = Internal::Reload.generation
        @__own_fields = {} if @__own_fields.nil? || Internal::Reload.replaces?(generation, @__generation)
        @__generation = generation
        Internal::FieldList.new(self, @__own_fields).instance_eval(&block)
        self
      end

      def deserialize(data)
        unless data.is_a?(Hash)
          raise TypeError,
                "#{self}.deserialize takes a Hash, got #{data.class}"
        end

        data = data.transform_keys(&:to_s)
        named = Internal::Serial.class_named(data["_type"])
        object = (named && named < self ? named : self).allocate
        object.class.__fields.each_value { |field| field.restore(object, data) }
        object._after_deserialize
        object
      end

      def from_json(json)
        deserialize(JSON.parse(json))
      end

      # By name, the ancestors' first.
      def __fields
        ancestors.reverse.each_with_object({}) do |ancestor, fields|
          own = ancestor.instance_variable_get(:@__own_fields)
          fields.merge!(own) if own
        end
      end

      # A module that declares fields passes these methods on.
      def included(base)
        super
        base.extend(ClassMethods)
      end
    end
  end
end
