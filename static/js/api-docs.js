const domNode = document.getElementById("api");
// With no validator, nothing is sent to another site.
SwaggerUIBundle({ domNode, url: domNode.dataset.schema, deepLinking: true, validatorUrl: null, defaultModelsExpandDepth: 0 });
