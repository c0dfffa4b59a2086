//! The nodes that find routes. The graph, the search and the steering are the core's.

mod agent;
mod bounds;
mod faults;
mod graphs;
mod picture;
mod preview;
mod reach;
mod reader;
mod route_line;
