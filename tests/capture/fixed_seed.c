/* AisleRiot has no flag for its deal. Preloaded, this replaces GLib's g_rand_new, which seeds its shuffle. */
void *g_rand_new_with_seed(unsigned seed);

void *g_rand_new(void) { return g_rand_new_with_seed(SEED); }
