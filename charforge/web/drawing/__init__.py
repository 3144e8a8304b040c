"""SVG, drawn on the server. Shapes that repeat live in templates/parts/shapes.html."""
