// Swagger UI, served from this installation. Its validator is another site, so it stays off.
(() => {
  const domNode = document.getElementById("reference");
  SwaggerUIBundle({ domNode, url: domNode.dataset.schema, validatorUrl: null, deepLinking: true });
})();
