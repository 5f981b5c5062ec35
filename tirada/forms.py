from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """Every form on the site is laid out by the same two templates."""

    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"
