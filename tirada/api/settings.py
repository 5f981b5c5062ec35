"""Settings of the REST API."""

REST_FRAMEWORK = {
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_AUTHENTICATION_CLASSES": ["tirada.api.tokens.BearerToken"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "EXCEPTION_HANDLER": "tirada.api.errors.respond",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Tirada",
    "VERSION": "1",
    "DESCRIPTION": (
        "Read a campaign, follow its roll log and play, by the same rules and with the same"
        " secrets as in the browser. Make a token on your profile page and send it as"
        " `Authorization: Bearer TOKEN`. Public campaigns can be read without one."
    ),
    "OAS_VERSION": "3.1.0",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SORT_OPERATIONS": False,
    "POSTPROCESSING_HOOKS": ["tirada.api.schema.add_components"],
}
