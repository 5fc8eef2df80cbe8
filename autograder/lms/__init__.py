"""What goes to and from a learning management system: gradebooks, uploads and feedback archives."""
