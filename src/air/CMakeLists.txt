hazegen_add_layer(air . PUBLIC hazegen_core hazegen_picture)
