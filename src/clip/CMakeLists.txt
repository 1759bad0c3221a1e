hazegen_add_layer(clip . PUBLIC hazegen_read hazegen_write TBB::tbb)
