"""Many deals: inputs are cut into chunks, and this machine's cores solve the chunks into a store."""
