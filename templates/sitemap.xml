<?xml version="1.0" encoding="utf-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for path, updated in pages %}
<url><loc>{{ site.base_url }}{{ path[1:] }}</loc>{% if updated %}<lastmod>{{ updated | iso }}</lastmod>{% endif %}</url>
{% endfor %}
</urlset>
