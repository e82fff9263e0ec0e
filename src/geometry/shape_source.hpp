#pragma once

namespace gmr {

class ShapeWatch;

// Something that a collision shape is derived from, such as a sprite's frame or a tilemap's cells.
// Sources and watches may be destroyed in any order.
class ShapeSource {
 public:
  ShapeSource() = default;
  ShapeSource(const ShapeSource&) = delete;
  ShapeSource& operator=(const ShapeSource&) = delete;

  // Whether an area has its shape from it.
  bool watched() const { return first_ != nullptr && has_colliding_watch(); }
  void shape_changed() const;

  // The first of its watches that is a T and passes the test, or null.
  template <class T, class Test>
  T* find_watch(Test test) const;

 protected:
  ~ShapeSource();

 private:
  friend class ShapeWatch;
  bool has_colliding_watch() const;

  ShapeWatch* first_ = nullptr;
};

// Hears of the changes of one source. It does not keep the source alive.
class ShapeWatch {
 public:
  ShapeWatch() = default;
  ShapeWatch(const ShapeWatch&) = delete;
  ShapeWatch& operator=(const ShapeWatch&) = delete;

  // Null stops watching.
  void watch(ShapeSource* source);

 protected:
  ~ShapeWatch() { watch(nullptr); }
  // It may change what this watch watches, but no other watch of the source.
  virtual void on_shape_changed() = 0;
  virtual bool collides() const { return true; }

 private:
  friend class ShapeSource;
  ShapeSource* source_ = nullptr;
  ShapeWatch* previous_ = nullptr;
  ShapeWatch* next_ = nullptr;
};

template <class T, class Test>
T* ShapeSource::find_watch(Test test) const {
  for (ShapeWatch* watch = first_; watch != nullptr; watch = watch->next_) {
    if (auto* found = dynamic_cast<T*>(watch); found != nullptr && test(*found)) return found;
  }
  return nullptr;
}

}  // namespace gmr
