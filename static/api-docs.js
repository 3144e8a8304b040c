"use strict";

const domNode = document.getElementById("swagger-ui");
// No deep links: Swagger UI puts them inside its buttons, where a screen reader cannot use them.
SwaggerUIBundle({ domNode, url: domNode.dataset.schema, defaultModelsExpandDepth: -1, syntaxHighlight: false });
