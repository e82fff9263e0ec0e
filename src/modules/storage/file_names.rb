module GMR
  # Ruby's usual ways to put a path together and take it apart. They read no file.
  module File
    class << self
      def join(*parts)
        parts = parts.flatten.map { |part| __text(part) }
        parts.drop(1).inject(parts.first || "") { |path, part| "#{path.chomp('/')}/#{part.delete_prefix('/')}" }
      end

      def basename(path, suffix = "")
        name = __text(path).tr("\\", "/").split("/").last || ""
        suffix = suffix == ".*" ? extname(name) : __text(suffix)
        name == suffix ? name : name.delete_suffix(suffix)
      end

      def dirname(path)
        folders = __text(path).tr("\\", "/").split("/")[0...-1]
        folders.empty? ? "." : folders.join("/")
      end

      def extname(path)
        stem, dot, ending = basename(path).rpartition(".")
        stem.delete(".").empty? ? "" : dot + ending
      end

      def __text(part)
        part.is_a?(String) ? part : raise(TypeError, "a path must be a String, got #{part.inspect}")
      end
    end
  end
end
