module GMR
  class Transform2D
    DEFAULTS = { x: 0, y: 0, z: 0, rotation: 0, scale_x: 1, scale_y: 1, origin_x: 0, origin_y: 0,
                 parallax: 1 }.freeze

    def self.from_h(hash)
      new(**DEFAULTS.to_h { |name, default| [name, hash[name.to_s] || hash[name] || default] })
    end

    def to_h
      DEFAULTS.to_h { |name, _| [name.to_s, send(name)] }.merge("_type" => "Transform2D")
    end

    def inspect
      shown = DEFAULTS.select { |name, default| %i[x y].include?(name) || send(name) != default }
      values = shown.keys.map { |name| "#{name}=#{send(name)}" }
      values << "in a parent" if parent
      "#<Transform2D #{values.join(' ')}>"
    end
  end

  # A transform that holds its children and can be switched off.
  class Node
    attr_reader :parent

    # World values are always current, so there is nothing to do.
    def self.update_world_transforms(_root)
      nil
    end

    # A copy stands alone, since a child has only one parent.
    def initialize_copy(original)
      @__transform = original.transform.dup
      @__transform.parent = @parent = @__children = nil
    end

    # Made on first use, so that a subclass need not call super.
    def transform
      @__transform ||= Transform2D.new # rubocop:disable Naming/MemoizedInstanceVariableName
    end

    def add_child(child)
      raise TypeError, "Node#add_child: expected a Node, got #{child.inspect}" unless child.is_a?(Node)
      return self if child.parent.equal?(self)

      child.__move_under(self)
      __children[child.transform] = child
      self
    end

    def remove_child(child)
      child.__move_under(nil) if child.is_a?(Node) && child.parent.equal?(self)
      self
    end

    def children
      __children.values
    end

    def child_count
      __children.size
    end

    def active
      @active != false
    end

    def active=(active)
      @active = active ? true : false
    end

    def active?
      node = self
      node = node.parent while node&.active
      node.nil?
    end

    %i[position rotation scale].each do |name|
      setter = :"#{name}="
      world = :"world_#{name}"
      define_method(:"local_#{name}") { transform.send(name) }
      define_method(:"local_#{name}=") { |value| transform.send(setter, value) }
      define_method(world) { transform.send(world) }
    end

    def inspect
      "#<#{self.class} at #{local_position} with #{child_count} children>"
    end

    # By their transforms, since a subclass may have an `==` of its own.
    def __children
      @__children ||= {}
    end

    # The transform goes first, because it is what refuses a cycle.
    def __move_under(node)
      transform.parent = node&.transform
      @parent&.__children&.delete(transform)
      @parent = node
    end
  end

  module Core
    Node = GMR::Node
  end
end
