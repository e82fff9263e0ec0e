module GMR
  module JSON
    class << self
      def generate(data)
        stringify(data)
      end

      def pretty_generate(data)
        stringify(data, true)
      end

      # The Hash or Array that stands for an object in JSON, or nil if there is none.
      def __plain_form(object)
        case object
        when Serializable then object.serialize
        when Vec2, Vec3, Rect, Transform2D, Struct, Data then object.to_h
        when Set then object.to_a
        end
      end
    end
  end
end

module Kernel
  def to_json(pretty = nil)
    GMR::JSON.stringify(self, pretty)
  end
end
