<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ site.language }}">
<title>{{ tag.name ~ " · " if tag }}{{ site.title }}</title>
{% if site.description %}
<subtitle>{{ site.description }}</subtitle>
{% endif %}
{% set home = site.base_url ~ (tag.url[1:] | urlencode if tag else "") %}
<id>{{ home }}</id>
<link href="{{ home }}"/>
<link rel="self" href="{{ site.base_url }}{{ url[1:] | urlencode }}"/>
<updated>{{ updated | iso if updated else "1970-01-01T00:00:00Z" }}</updated>
<author><name>{{ site.author or site.title }}</name></author>
{% for post, html in entries %}
<entry{% if post.language %} xml:lang="{{ post.language }}"{% endif %}>
<title>{{ post.title }}</title>
<id>{{ post.id or site.base_url ~ post.url[1:] }}</id>
<link href="{{ site.base_url }}{{ post.url[1:] }}"/>
<published>{{ post.date | iso }}</published>
<updated>{{ post.updated | iso }}</updated>
{% if post.author %}
<author><name>{{ post.author }}</name></author>
{% endif %}
{% for tag in post.tags %}
<category term="{{ tag.name }}"/>
{% endfor %}
<summary>{{ post.summary }}</summary>
<content type="html">{{ html }}</content>
</entry>
{% endfor %}
</feed>
