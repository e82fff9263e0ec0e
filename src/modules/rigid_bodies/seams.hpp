#pragma once

class b2Contact;
struct b2WorldManifold;

namespace gmr::rigid {

// Whether a contact with the ground is a ghost collision: one with a side or a corner that another
// piece of ground covers, as at the joint of two tiles or of two areas.
bool is_on_seam(b2Contact& contact, const b2WorldManifold& manifold);

}  // namespace gmr::rigid
