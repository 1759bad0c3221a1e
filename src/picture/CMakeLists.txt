# It has no state and calls nothing in the engine, so both shared libraries can hold a copy.
hazegen_add_layer(picture . PUBLIC hazegen_engine_headers)
