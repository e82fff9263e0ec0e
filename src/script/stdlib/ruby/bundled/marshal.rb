# Ruby's own format, 4.8, for plain data and a game's classes.
module Marshal
  MAJOR_VERSION = 4
  MINOR_VERSION = 8

  def self.dump(object, depth = -1)
    GMR::Internal::MarshalWriter.new(Integer.__index(depth)).dump(object)
  end

  def self.load(bytes, callback = nil, freeze: false)
    GMR::Internal::MarshalReader.new(String.__from(bytes), callback, freeze).load
  end

  singleton_class.alias_method :restore, :load
end

module GMR
  module Internal
    Bundled.adopt(:Marshal)

    # What the writer and the reader agree on.
    module MarshalRules
      MAX_DEPTH = 2000
      MAX_BYTES = 64 << 20

      def fail_size
        raise ArgumentError, "marshal data is past the limit of #{MAX_BYTES >> 20} MB"
      end

      def fail_depth
        raise ArgumentError, "marshal data is nested deeper than the limit of #{MAX_DEPTH}"
      end

      # Whether instance variables are all that there is to an instance. The engine's own objects
      # have native halves, or belong to a scene.
      def plain_class?(type)
        type.__plain? && [Method, UnboundMethod, Binding, Enumerator].none? { |other| type <= other }
      end
    end
  end
end
