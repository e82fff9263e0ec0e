module GMR
  module Internal
    # The translations of one file, by their dotted keys.
    class Catalog
      attr_reader :tag

      def initialize(tag, path)
        @tag = tag
        @entries = {}
        tree = File.read_json(path, root: :assets)
        raise IOError, "#{path}: expected an object of translations, got #{tree.class}" unless tree.is_a?(Hash)

        # Rails keeps everything under the name of the locale.
        name, inner = tree.first
        add("", inner) if tree.size == 1 && inner.is_a?(Hash) && LanguageTag.spelling(name) == tag
        add("", tree)
      end

      # Nil for a key that it lacks, or whose translation is null.
      def [](key)
        @entries[key]
      end

      private

      def add(prefix, tree)
        tree.each do |name, entry|
          @entries[prefix + name] = entry
          add("#{prefix}#{name}.", entry) if entry.is_a?(Hash)
        end
      end
    end
  end
end
