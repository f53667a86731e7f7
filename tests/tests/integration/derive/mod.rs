mod accessors;
mod hygiene;
mod paths;
mod shapes;
